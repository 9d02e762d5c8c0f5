; error: 2:4: unexpected character 'ö'; a name that is not ASCII needs quotes
@größe = global i32 0
