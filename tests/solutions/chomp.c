#include "fault.h"

/* By the two upper rows, the bottom row that loses, or 0. */
static int losing_bottom[101][101];

static int least(int a, int b) { return a < b ? a : b; }

/* The column of the winning bite in a row, or 0. */
static int bite_in(int row, int p, int q, int r)
{
    const int lengths[3] = {p, q, r};
    for (int kept = row == 1; kept < lengths[row - 1]; kept++) {
        const int bottom = row == 1 ? kept : p, middle = row <= 2 ? least(q, kept) : q;
        if (losing_bottom[middle][least(r, kept)] == bottom)
            return kept + 1;
    }
    return 0;
}

int main(int argc, char **argv)
{
    int count, label, p, q, r, longest_so_far = 0;
    chosen = argc > 1 ? argv[1] : "";
    const int longest = IS("short-table") ? 99 : 100, is_top_first = IS("top-first");
    for (p = 1; p <= longest; p++)
        for (q = 0; q <= p; q++)
            for (r = 0; r <= q; r++)
                if (!losing_bottom[q][r] && !bite_in(1, p, q, r) && !bite_in(2, p, q, r) && !bite_in(3, p, q, r))
                    losing_bottom[q][r] = p;
    if (IS("one-losing-missed"))
        losing_bottom[50][35] = 0;
    if (scanf("%d", &count) != 1)
        return 1;
    if (IS("999-at-most"))
        count = least(count, 999);
    while (count-- && scanf("%d %d %d %d", &label, &p, &q, &r) == 4) {
        int bites = 0, column = 0, row = 0;
        if (IS("hangs") && p == 100 && r == 100)
            hang();
        if (IS("crashes") && q == 64)
            abort();
        if (IS("needs-order") && p + 90 < longest_so_far)
            p++;
        longest_so_far = p > longest_so_far ? p : longest_so_far;
        for (int each = 1; each <= (IS("no-top-bites") ? 2 : 3); each++) {
            const int found = bite_in(each, p, q, r);
            bites += found != 0;
            if (found && (!column || is_top_first))
                column = found, row = each;
            else if (found && IS("mixes-two-bites"))
                row = each;
        }
        if (IS("poison") && p == 1 && q == 0)
            column = row = 1;
        if (IS("three-bites") && bites == 3 && p > 50)
            column = 0;
        if (IS("byte-labels"))
            label %= 256;
        if (!column)
            printf("%d L\n", label);
        else
            printf(IS("crlf") ? "%d  W %d %d \r\n" : "%d W %d %d\n", label, IS("row-first") ? row : column, IS("row-first") ? column : row);
    }
    while (IS("floods"))
        puts("more");
    return IS("exit-1");
}
