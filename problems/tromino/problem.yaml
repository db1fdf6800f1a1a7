name: L-Tromino Tiling
source: After HackerRank's Puzzle and PC
# The statement, the tests and the submissions are under the MIT licence or Apache-2.0.
license: permission
rights_owner: The presolved developers
validation: custom
# Each piece needs its own line. BAPCtools tests the validator by this.
validator_flags: space_change_sensitive
