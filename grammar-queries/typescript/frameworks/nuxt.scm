; with: nuxt nitropack
; in: **/{composables,utils,stores,shared/types}/*.{ts,js,mts,mjs}

; Every file of the package has what these export without an import.
((export_statement declaration: [(lexical_declaration (variable_declarator) @also) (_) @also]) (#set! is global))
((program [(lexical_declaration (variable_declarator) @also) (function_declaration) @also]) (#set! is global))
((export_statement "default") @also (#set! is global))
