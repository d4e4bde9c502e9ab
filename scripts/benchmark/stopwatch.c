/* Usage: stopwatch FIGURES LIMIT COMMAND...
 * Runs a command, for at most LIMIT seconds unless that is 0, and writes to the file FIGURES its
 * seconds, its peak memory in KiB, its exit status (-1 for a signal) and whether it was stopped.
 * A process inherits the peak memory of the one that starts it, so that one has to be small. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clock.h"

int main(int argc, char **argv)
{
    if (argc < 4)
        return 2;
    double start = seconds_now();
    pid_t child = fork();
    if (child == 0) {
        alarm((unsigned)strtoul(argv[2], NULL, 10));
        execvp(argv[3], argv + 3);
        perror(argv[3]);
        _exit(127);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0)
        return 2;
    double seconds = seconds_now() - start;
    FILE *figures = fopen(argv[1], "w");
    if (!figures)
        return 2;
    int length = fprintf(figures, "%f %ld %d %d\n", seconds, usage.ru_maxrss,
                         WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                         WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM);
    return fclose(figures) == 0 && length > 0 ? 0 : 2;
}
