/* replay.c: stands in for libFuzzer, and gives a harness each kept input in a folder once. */
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/tests/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The buffer is no larger than the input, so that a sanitizer sees a read past its end. */
static void replay(DIR *folder, const char *name)
{
    struct stat status;
    int descriptor = openat(dirfd(folder), name, O_RDONLY);
    BD_CHECK_THAT(descriptor >= 0 && fstat(descriptor, &status) == 0, "cannot open %s", name);
    size_t size = (size_t)status.st_size;
    uint8_t *data = malloc(size ? size : 1);
    BD_CHECK_THAT(data && read(descriptor, data, size) == status.st_size, "cannot read %s", name);
    BD_CHECK(close(descriptor) == 0);
    fprintf(stderr, "%s\n", name);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
}

int main(int argc, char **argv)
{
    BD_CHECK_THAT(argc == 2, "usage: %s FOLDER", argv[0]);
    DIR *folder = opendir(argv[1]);
    BD_CHECK_THAT(folder, "cannot open the folder %s", argv[1]);
    unsigned replayed = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] != '.') {
            replay(folder, entry->d_name);
            replayed++;
        }
    BD_CHECK(closedir(folder) == 0);
    BD_CHECK_THAT(replayed, "%s holds no inputs", argv[1]);
    return 0;
}
