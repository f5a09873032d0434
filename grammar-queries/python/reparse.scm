; An annotation in quotes is a type all the same.
(type (string) @quoted (#set! as "x:$"))
((subscript value: (_) @_generic subscript: (string) @quoted)
  (#match? @_generic "^(\\w+\\.)?(Optional|Union|Type|List|Set|Dict|Tuple|ClassVar|Iterable|Iterator|Sequence|Mapping)$") (#set! as "x:$"))
((call function: (_) @_maker arguments: (argument_list . (string) @quoted)) (#any-of? @_maker "cast" "typing.cast" "t.cast") (#set! as "x:$"))
((call function: (_) @_maker arguments: (argument_list (keyword_argument value: (string) @quoted))) (#match? @_maker "TypeVar$") (#set! as "x:$"))
