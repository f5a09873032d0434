; A browser runs a page.

((program) @also (#set! is entry))

; It may be a template too.

(program) @template
