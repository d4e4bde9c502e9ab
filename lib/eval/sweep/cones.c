#include "eval/sweep/cones.h"

static inline bool add_cell(bd_walk *walk, uint32_t n, bd_step step, uint32_t stop,
                            bd_program *program, bd_error *err)
{
    const bd_cell *cell = &walk->cells->cells[n];
    if (!BD_RESERVE(program->steps, program->capacity,
                    program->count + 2 + bd_cell_shown_count(cell), err))
        return false;
    program->steps[program->count++] = step;
    if (n == stop) {
        uint32_t result = bd_step_result(BD_STEP_XOR, walk->layout.stem);
        program->steps[program->count++] = bd_walk_difference_step(walk, n, result);
        return true;
    }
    for (uint32_t s = cell->first_shown; s < cell[1].first_shown; s++) {
        uint32_t result = bd_step_result(BD_STEP_EMIT, walk->cells->shown[s]);
        program->steps[program->count++] = bd_walk_difference_step(walk, n, result);
        program->emit_count++;
    }
    bd_walk_spread(walk, n);
    return true;
}

bool bd_cones_plan(bd_walk *walk, bd_direction direction, size_t most_steps, bd_program *program,
                   bd_error *err)
{
    program->count = program->emit_count = walk->light_count = 0;
    for (size_t s = 0; s < direction.seed_count; s++) {
        uint32_t seed = direction.seeds[s];
        if (!add_cell(walk, seed, bd_walk_flip_step(walk, seed), direction.stop, program, err))
            return false;
    }
    for (uint32_t gate; program->count <= most_steps && (gate = bd_walk_next(walk));)
        if (!add_cell(walk, gate, bd_walk_gate_step(walk, gate), direction.stop, program, err))
            return false;
    if (program->count > most_steps) {
        bd_walk_abandon(walk);
        program->count = program->emit_count = 0;
    }
    return true;
}
