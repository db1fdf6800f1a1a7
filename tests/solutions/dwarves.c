#include "fault.h"

static char colour_at(long place)
{
    char word[8] = "";
    const char *form = IS("upright") ? "1 %ld\n" : IS("blanks") ? "%ld\f1 " : "%ld 1\n";
    printf(form, place);
    if (!IS("no-flush"))
        fflush(stdout);
    if (scanf("%7s", word) != 1)
        exit(0);
    return word[0];
}

int main(int argc, char **argv)
{
    int count, changes = 0;
    chosen = argc > 1 ? argv[1] : "";
    long low = 0, high = IS("half-the-row") ? 500000000 : IS("past-the-grid") ? 1L << 30 : 1000000000;
    if (scanf("%d", &count) != 1)
        return 1;
    char left = colour_at(low), last = left;
    if (IS("black-first"))
        left = 'b';
    for (int turn = 1; turn < count; turn++) {
        const long middle = IS("floats") ? (long)(((float)low + (float)high) / 2) : (low + high) / 2;
        const char colour = colour_at(middle);
        changes += colour != last;
        *(colour == (IS("last-colour") ? last : left) ? &low : &high) = middle;
        last = colour;
    }
    if (IS("crashes") && changes == 9)
        abort();
    if (IS("hangs") && count == 3 && left == 'w')
        hang();
    if ((IS("one-colour") && !changes) || (IS("late-change") && count > 20 && changes == 1 && high - low < 2000 && low > 999990000))
        high = low = 0;
    if (IS("straight-line"))
        high = low = (low + high) / 2;
    printf(IS("upright") ? "0 %ld 2 %ld\n" : IS("blanks") ? "%ld 0\n%ld 2" : "%ld 0 %ld 2\n", low, high);
    if (IS("says-more"))
        puts("done");
    return 0;
}
