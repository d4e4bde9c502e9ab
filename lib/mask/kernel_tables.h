/* kernel_tables.h: the builds of kernel_template.h. Only those of this architecture exist. */
#ifndef BD_MASK_KERNEL_TABLES_H
#define BD_MASK_KERNEL_TABLES_H

#include "mask/kernels.h"

extern const bd_kernels bd_kernels_scalar, bd_kernels_sse2, bd_kernels_avx2, bd_kernels_avx512,
    bd_kernels_neon;

#endif
