; in: **/application.properties **/bootstrap.properties

; A value may be a prefix for all routes, or fill a placeholder in one.
((_) @mount (#set! key "(?m)^[ \\t]*([\\w.-]+)[ \\t]*[=:][ \\t]*(\\S+)"))
