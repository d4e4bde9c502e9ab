/* side.h: the inputs, outputs or nets of a circuit, indexed for selectors.
 * Each index is built when it is first asked for, so a request that names nothing costs nothing. */
#ifndef BD_QUESTION_SIDE_H
#define BD_QUESTION_SIDE_H

#include "circuit/name_groups.h"
#include "circuit/netlist.h"
#include "question/syntax.h"

typedef enum bd_side_kind { BD_SIDE_INPUTS, BD_SIDE_OUTPUTS, BD_SIDE_NETS } bd_side_kind;

typedef enum bd_key_kind {
    BD_KEY_NAME, /* whole names */
    BD_KEY_BUS,  /* buses, of whole names and of alias words */
    BD_KEY_WORD, /* the words of alias lists, and the aliases that state has among the nets */
    BD_KEY_KINDS
} bd_key_kind;

typedef struct bd_side {
    const bd_netlist *netlist; /* borrowed */
    bd_side_kind kind;
    bool ignores_state_aliases; /* may be set before the first lookup */
    bd_names net_names;
    bd_name_groups indexes[BD_KEY_KINDS];
    bd_names key; /* room to put one together */
    bool is_surveyed, has_number_as_name, has_name_with_at;
} bd_side;

/* Only the nets' side can fail, and it may then still be freed. */
bool bd_side_init(bd_side *side, const bd_netlist *netlist, bd_side_kind kind,
                  bd_error *err) BD_MUST_USE;
void bd_side_free(bd_side *side); /* accepts a zeroed side */

/* The nets' names end with their aliases. */
const bd_names *bd_side_names(const bd_side *side);
/* How many signals have a position, which an alias of a net does not. */
uint32_t bd_side_count(const bd_side *side);
const char *bd_side_noun(const bd_side *side); /* "input" */

const bd_name_groups *bd_side_index(bd_side *side, bd_key_kind kind, bd_error *err);
/* All the members of the bus that a slice is cut from; there may be none. */
bool bd_side_find_bus(bd_side *side, const bd_slice *slice, const bd_member **members,
                      size_t *count, bd_error *err) BD_MUST_USE;
bool bd_side_has_number_as_name(bd_side *side);
bool bd_side_has_name_with_at(bd_side *side);

#endif
