; in: **/_Imports.razor **/_ViewImports.cshtml

; Its usings hold for all the templates in and below its folder.
((using_directive !name (_) @module) @import (#set! is glob global))
(class_declaration) @ignore
