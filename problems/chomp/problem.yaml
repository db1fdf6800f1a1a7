name: Chomp
source: After problem F of ACM Greater New York 2013
# The statement, the tests and the submissions are under the MIT licence or Apache-2.0.
license: permission
rights_owner: The presolved developers
validation: custom
# Each answer needs its own line, and a capital W or L. BAPCtools tests the validator by this.
validator_flags: case_sensitive space_change_sensitive
