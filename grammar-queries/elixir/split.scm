; `A.B.C` is one token to the grammar.

((alias) @text (#match? @text "\\w+") (#set! split "sigil_name"))
