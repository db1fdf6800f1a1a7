/* Each solution here is right, until its one argument names a fault or another right way. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *chosen = "";

#define IS(name) (strcmp(chosen, name) == 0)

static void hang(void)
{
    for (volatile int spin = 0;; spin = !spin) {
    }
}
