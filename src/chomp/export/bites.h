/* Perfect play in Chomp, from `presolved chomp export --format c`.
 * Valid C99 and C++. SPDX-License-Identifier: MIT OR Apache-2.0 */

/* The guard holds a checksum of the board, so that another board's header is not taken for this. */
#ifndef {{PREFIX}}_BOARD_{{CHECKSUM}}_H
#define {{PREFIX}}_BOARD_{{CHECKSUM}}_H

#ifdef {{PREFIX}}_ROWS
#error "Another board's header has the same names. Export one of the two with another prefix."
#endif
#define {{PREFIX}}_ROWS {{ROWS}}

/* Both count from 1 at the poisoned square. */
typedef struct { int column, row; } {{prefix}}_bite;

/* The first line is the board's rows. Each other line is a losing position: its rows, the number
 * of bites to the end of the game, and the column and row of its longest defence. They are in
 * lexicographic order. */
static const int {{prefix}}_numbers[] = {
{{DATA}}
};

/* The three numbers after a position's rows, or 0 if it does not lose. */
static inline const int *{{prefix}}_find_losing(const int *rows)
{
    enum { ROWS_ = {{PREFIX}}_ROWS, WIDTH_ = ROWS_ + 3 };
    long low = 0, high = (long)(sizeof {{prefix}}_numbers / sizeof(int) - ROWS_) / WIDTH_;
    while (low < high) {
        const long middle = (low + high) / 2;
        const int *line = {{prefix}}_numbers + ROWS_ + middle * WIDTH_;
        int row = 0;
        while (row < ROWS_ && line[row] == rows[row])
            row++;
        if (row == ROWS_)
            return line + ROWS_;
        if (line[row] < rows[row])
            low = middle + 1;
        else
            high = middle;
    }
    return 0;
}

/* The same for what a bite leaves. */
static inline const int *{{prefix}}_find_after(const int *rows, {{prefix}}_bite bite)
{
    int left[{{PREFIX}}_ROWS], row;
    for (row = 0; row < {{PREFIX}}_ROWS; row++)
        left[row] = row + 1 >= bite.row && rows[row] >= bite.column ? bite.column - 1 : rows[row];
    return {{prefix}}_find_losing(left);
}

/* Takes every row's length, bottom first, with 0 for an empty row. Fills bites with the winning
 * ones, by rising row, and returns their number, which is 0 if the position loses.
 *
 * Returns -1 unless the lengths are a position that fits in the board. */
static inline int {{prefix}}_winning_bites(const int rows[{{PREFIX}}_ROWS],
                                                {{prefix}}_bite bites[{{PREFIX}}_ROWS])
{
    {{prefix}}_bite bite;
    int row, count = 0;
    for (row = 0; row < {{PREFIX}}_ROWS; row++)
        if (rows[row] < (row == 0) || rows[row] > {{prefix}}_numbers[row]
            || (row > 0 && rows[row] > rows[row - 1]))
            return -1;
    for (bite.row = 1; bite.row <= {{PREFIX}}_ROWS; bite.row++)
        for (bite.column = 1; bite.column <= rows[bite.row - 1]; bite.column++)
            if ({{prefix}}_find_after(rows, bite))
                bites[count++] = bite;
    return count;
}

/* Sets best to the quickest win or the longest defence, and returns 1. Returns 0 if only the
 * poisoned square is left, and -1 as {{prefix}}_winning_bites does. */
static inline int {{prefix}}_best_bite(const int rows[{{PREFIX}}_ROWS],
                                            {{prefix}}_bite *best)
{
    {{prefix}}_bite bites[{{PREFIX}}_ROWS];
    const int count = {{prefix}}_winning_bites(rows, bites);
    const int *losing = count == 0 ? {{prefix}}_find_losing(rows) : 0;
    int each, quickest = -1;
    best->column = best->row = 0;
    for (each = 0; each < count; each++) {
        const int *left = {{prefix}}_find_after(rows, bites[each]);
        if (left && (quickest < 0 || left[0] < quickest)) {
            quickest = left[0];
            *best = bites[each];
        }
    }
    if (losing && losing[2] > 0) {
        best->column = losing[1];
        best->row = losing[2];
        return 1;
    }
    return count > 0 ? 1 : count;
}

#endif
