"""Reading users' files, and storing what a study makes of them.

One read goes through these steps, in this order.

1. `source` says where a file is, with the user's settings for it. `folders` finds the files of a folder or archive.
2. `text.sheets` turns bytes into rows, and `text.table` finds their header.
3. `text.header` recognises a `Format` by its signature, and finds the column of each role. The formats are in
   `formats`. For calls, `call_formats` describes the named ones, `own_calls` reads any other table without guessing,
   and `call_tables` chooses between them.
4. `roster` reads who is who from the clinical and sample tables. With that, `patients` picks one sample for each.
5. `mutations` filters the calls and builds the matrix, within the genes of `panels`. `clinical` adds the covariates
   and, through `outcomes` and `times`, the outcome.
6. `cohorts` drives steps 4 and 5, and gives a `Cohort`. `networks` does the same for a network.

`preparing` runs those reads as the workflow's steps, and `stored` keeps their results.
"""
