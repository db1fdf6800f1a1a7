#ifndef {{PREFIX}}_LOOKUP_H
#define {{PREFIX}}_LOOKUP_H

#define {{PREFIX}}_COLUMNS 100

/* A row holds at most one winning bite, and its column depends only on the other two rows.
 * This gives that column, or 0, by row and then by a * (a + 1) / 2 + b for the other lengths
 * a >= b. The bite can be played if the row reaches that far. */
static const unsigned char {{prefix}}_table[3][5151] = {
{{DATA}}
};

/* Looks up the position with these row lengths, for the player to move.
 *
 * Returns the number of winning bites, which is 0 if the position loses. Sets columns[i] to the
 * column of the winning bite in row i + 1, or to 0 if that row has none. Columns and rows count
 * from 1 at the poisoned square.
 *
 * Returns -1, and leaves columns alone, unless 100 >= bottom >= middle >= top >= 0 and
 * bottom >= 1. */
static inline int {{prefix}}_lookup(int bottom, int middle, int top, int columns[3])
{
    const int lengths[3] = {bottom, middle, top};
    int row, count = 0;
    if (bottom < 1 || bottom > {{PREFIX}}_COLUMNS || middle > bottom || top > middle || top < 0)
        return -1;
    for (row = 0; row < 3; row++) {
        const int a = row == 0 ? middle : bottom;
        const int b = row == 2 ? middle : top;
        const int column = {{prefix}}_table[row][a * (a + 1) / 2 + b];
        columns[row] = column <= lengths[row] ? column : 0;
        count += columns[row] != 0;
    }
    return count;
}

#endif
