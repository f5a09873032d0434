; when: (?s)\bforeach\b.*Route::

; A loop over a literal table makes a route for each row.
(foreach_statement . (_) @of . [(variable_name) @value (list_literal (variable_name)* @item)
                                (pair . (variable_name) @key . [(variable_name) @value (list_literal (variable_name)* @item)])]) @loop
(array_creation_expression (array_element_initializer)* @element) @table
[(array_element_initializer . (_) @key . (_) @value) (array_element_initializer . (_) @value .)] @table
