#include "question/tests/named_netlist.h"

#include <string.h>

#include "base/tests/check.h"
#include "circuit/tests/random_netlist.h"

void bd_add_listed_names(bd_names *names, const char *list)
{
    bd_error err;
    while (*list) {
        size_t length = strcspn(list, "|");
        BD_CHECK_OK(bd_names_add(names, list, length, &err), err);
        list += length + (list[length] == '|');
    }
}

static void add_nets(bd_netlist *netlist, const char *list)
{
    bd_error err;
    bd_add_listed_names(&netlist->inner_names, list);
    netlist->net_count = netlist->inner_names.count;
    BD_CHECK_OK(BD_ALLOC(netlist->nets, netlist->net_count, &err), err);
    for (uint32_t i = 0; i < netlist->net_count; i++) {
        netlist->nets[i].name = i;
        netlist->nets[i].ref =
            bd_test_gate(&netlist->graph, BD_OP_XOR, bd_graph_input(0), BD_FALSE);
    }
}

bd_netlist *bd_named_netlist(const char *inputs, const char *states, const char *inits,
                             const char *outputs, const char *nets)
{
    bd_error err;
    bd_names names = {0};
    bd_add_listed_names(&names, inputs);
    bd_netlist *netlist = bd_netlist_new(names.count, strlen(inits), 0, &err);
    BD_CHECK_OK(netlist, err);
    bd_add_listed_names(&names, states);
    netlist->input_names = names;
    for (uint32_t s = 0; s < netlist->state_count; s++)
        netlist->states[s].init = inits[s] == 'x'   ? BD_INIT_UNKNOWN
                                  : inits[s] == '1' ? BD_INIT_ONE
                                                    : BD_INIT_ZERO;
    bd_add_listed_names(&netlist->output_names, outputs);
    netlist->primary_output_count = netlist->output_names.count;
    BD_CHECK_OK(bd_netlist_name_next_states(netlist, &err), err);
    for (uint32_t i = 0; i < netlist->output_names.count; i++)
        BD_CHECK_OK(bd_graph_add_output(&netlist->graph, BD_FALSE, &err), err);
    add_nets(netlist, nets);
    BD_CHECK_OK(bd_netlist_check(netlist, &err), err);
    return netlist;
}

bd_netlist *bd_awkward_netlist(void)
{
    return bd_named_netlist(
        "10|a|b|k[2]|k[1]|k[0]|g[0]|g[2]|n[-1]|n[0]|w[0] v[1]|w[1] v[0]|twice|twice|%12|a+b|x@1|"
        "p=q|=|#h|-|\"|c,d|e\\|\xc2\xa0|\xff|s|s[0]|s[1]|r[0]|r[0]|r[1]|far[2000000000]|far[0]|m[0]"
        "|*",
        "q|u[0]|u[1]|u[2]|m[1]|o t", "1x0xxx", "y[0]|y[1]|z|z", "t|c[0]|c[1]|i+j");
}
