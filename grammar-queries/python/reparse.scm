; An annotation in quotes is a type all the same.
(type (string) @quoted (#set! as "x:$"))
