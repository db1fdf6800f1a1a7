#include "fault.h"

static int pieces;

static void tile(int top, int left, int side, int hole_row, int hole_column)
{
    const int half = side / 2, backwards = IS("backwards");
    int cells[6], count = 0;
    if (side == 1)
        return;
    const int is_low = hole_row >= top + half - (IS("low-too-soon") && side == 32);
    const int is_right = hole_column >= left + half + (IS("right-too-late") && side == 512);
    for (int each = 0; each < 4; each++) {
        const int down = (each >> 1) ^ backwards, right = (each & 1) ^ backwards;
        int row = hole_row, column = hole_column;
        if (down != is_low || right != is_right) {
            cells[count++] = row = top + half - 1 + down;
            cells[count++] = column = left + half - 1 + right;
        }
        tile(top + down * half, left + right * half, half, row, column);
    }
    if (IS("short-counter") && ++pieces > 65535)
        return;
    for (int each = 0; each < 6; each++)
        printf("%d%c", IS("bytes") ? cells[each] % 256 : cells[each] - IS("from-zero"), each < 5 ? ' ' : '\n');
}

int main(int argc, char **argv)
{
    int order, row, column;
    chosen = argc > 1 ? argv[1] : "";
    if (scanf("%d %d %d", &order, &row, &column) != 3)
        return 1;
    const int side = IS("twice-m") ? 2 * order : 1 << order;
    if (IS("crashes") && row == side && column == side && order > 6)
        abort();
    if (IS("hangs") && order == 3 && column == 5)
        hang();
    if (IS("count-first"))
        printf("%d\n", side * side / 3);
    if (IS("one-hole") && order == 4 && row == 11 && column == 6)
        column++;
    tile(1, 1, side, IS("column-first") ? column : row, IS("column-first") ? row : column);
    if (IS("covers-last-row") && row == side && order > 1)
        printf("%d 1 %d 2 %d 1\n", row, row, row - 1);
    return 0;
}
