; A browser runs a page.

((program) @also (#set! is entry))
