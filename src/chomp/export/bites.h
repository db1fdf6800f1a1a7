/* Perfect play in Chomp, from `presolved chomp export --format c --board`.
 * Valid C99 and C++. SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef PRESOLVED_CHOMP_BITES_H
#define PRESOLVED_CHOMP_BITES_H

#define PRESOLVED_CHOMP_ROWS /* ROWS */

/* Both count from 1 at the poisoned square. */
typedef struct { int column, row; } presolved_chomp_bite;

/* The first line is the board's rows. Each other line is a losing position: its rows, the number
 * of bites to the end of the game, and the column and row of its longest defence. They are in
 * lexicographic order. */
static const int presolved_chomp_numbers[] = {
/* DATA */
};

/* The three numbers after a position's rows, or 0 if it does not lose. */
static inline const int *presolved_chomp_find_losing(const int *rows)
{
    enum { ROWS_ = PRESOLVED_CHOMP_ROWS, WIDTH_ = ROWS_ + 3 };
    long low = 0, high = (long)(sizeof presolved_chomp_numbers / sizeof(int) - ROWS_) / WIDTH_;
    while (low < high) {
        const long middle = (low + high) / 2;
        const int *line = presolved_chomp_numbers + ROWS_ + middle * WIDTH_;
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
static inline const int *presolved_chomp_find_after(const int *rows, presolved_chomp_bite bite)
{
    int left[PRESOLVED_CHOMP_ROWS], row;
    for (row = 0; row < PRESOLVED_CHOMP_ROWS; row++)
        left[row] = row + 1 >= bite.row && rows[row] >= bite.column ? bite.column - 1 : rows[row];
    return presolved_chomp_find_losing(left);
}

/* Takes every row's length, bottom first, with 0 for an empty row. Fills bites with the winning
 * ones, by rising row, and returns their number, which is 0 if the position loses.
 *
 * Returns -1 unless the lengths are a position that fits in the board. */
static inline int presolved_chomp_winning_bites(const int rows[PRESOLVED_CHOMP_ROWS],
                                                presolved_chomp_bite bites[PRESOLVED_CHOMP_ROWS])
{
    presolved_chomp_bite bite;
    int row, count = 0;
    for (row = 0; row < PRESOLVED_CHOMP_ROWS; row++)
        if (rows[row] < (row == 0) || rows[row] > presolved_chomp_numbers[row]
            || (row > 0 && rows[row] > rows[row - 1]))
            return -1;
    for (bite.row = 1; bite.row <= PRESOLVED_CHOMP_ROWS; bite.row++)
        for (bite.column = 1; bite.column <= rows[bite.row - 1]; bite.column++)
            if (presolved_chomp_find_after(rows, bite))
                bites[count++] = bite;
    return count;
}

/* Sets best to the quickest win or the longest defence, and returns 1. Returns 0 if only the
 * poisoned square is left, and -1 as presolved_chomp_winning_bites does. */
static inline int presolved_chomp_best_bite(const int rows[PRESOLVED_CHOMP_ROWS],
                                            presolved_chomp_bite *best)
{
    presolved_chomp_bite bites[PRESOLVED_CHOMP_ROWS];
    const int count = presolved_chomp_winning_bites(rows, bites);
    const int *losing = count == 0 ? presolved_chomp_find_losing(rows) : 0;
    int each, quickest = -1;
    best->column = best->row = 0;
    for (each = 0; each < count; each++) {
        const int *left = presolved_chomp_find_after(rows, bites[each]);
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
