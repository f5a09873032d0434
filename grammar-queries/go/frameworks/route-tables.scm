; when: \brange .*\{\s+.*\.(Handle|HandleFunc|Method|GET|POST|Get|Post)\(

; A loop over a literal table makes a route for each row.
(for_statement (range_clause left: (_ . (_) @key . (_) @value) right: (_) @of)) @loop
(composite_literal type: (slice_type element: (struct_type (_ (field_declaration name: (_)+ @name)*))) body: (_ (_)* @element)) @table
[(composite_literal body: (_ (_)* @element)) (literal_value (_)* @element)
 (keyed_element . (_ (_) @key) . (_ (_) @value)) (literal_element (_) @value)] @table
