; in: **/{application,bootstrap}{.,-*.}properties

((_) @key @provides (#set! channel "setting") (#set! key "(?m)^ *([\\w.-]+) *[=:]") (#set! spelled "$1") (#set! is verbatim))
((_) @key @requests (#set! channel "setting") (#set! key "(?m)^[^#\n]*?\\$\\{([\\w.-]+)") (#set! spelled "$1") (#set! is verbatim))
