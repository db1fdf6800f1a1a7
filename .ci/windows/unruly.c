/* A Chomp solution that first does what its first argument names, and then answers rightly. */
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

int main(int argc, char **argv)
{
    const char *chosen = argv[1];
    if (strcmp(chosen, "sleeps") == 0)
        Sleep(INFINITE);
    /* The child inherits the output, and so holds it open. */
    if (strcmp(chosen, "leaves-a-child") == 0 && _spawnl(_P_NOWAIT, argv[0], argv[0], "sleeps", NULL) < 0)
        return 1;
    if (strcmp(chosen, "faults") == 0)
        *(volatile int *)NULL = 0;
    if (strcmp(chosen, "takes-200MB") == 0) {
        memset(malloc(200000000), 1, 200000000);
        Sleep(1000);
    }
    if (strcmp(chosen, "notes-arguments") == 0) {
        FILE *notes = fopen("arguments", "wb");
        for (int each = 2; each < argc; each++)
            fprintf(notes, "%s\n", argv[each]);
        return 1;
    }
    return (int)_spawnl(_P_WAIT, "presolved.exe", "presolved.exe", "chomp", NULL);
}
