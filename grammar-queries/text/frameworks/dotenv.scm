; in: **/*env*.{example,sample,dist,template,defaults} **/{example,sample,template}.env

; Only samples are read, as an answer shows the line of each site and a real file's lines hold secrets.
((_) @key @provides (#set! channel "setting") (#set! key "(?m)^[ \t]*(?:export +)?([A-Za-z_]\\w*) *=") (#set! spelled "$1") (#set! is verbatim))
