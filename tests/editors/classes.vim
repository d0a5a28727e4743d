" Writes, over the file that Vim has open, a letter for the class of each of its bytes.
let s:letters = {'tsrKeyword': 'k', 'tsrConstant': 'v', 'tsrType': 't', 'tsrFunction': 'f',
    \ 'tsrNumber': 'n', 'tsrComment': 'c', 'tsrString': 's', 'tsrQuote': 's', 'tsrSpec': 's',
    \ 'tsrEscape': 'e', 'tsrBraces': 'e'}
let s:lines = []
for s:line in range(1, line('$'))
    let s:names = map(range(1, len(getline(s:line))), 'synIDattr(synID(s:line, v:val, 1), "name")')
    call add(s:lines, join(map(s:names, 'get(s:letters, v:val, " ")'), ''))
endfor
call writefile(s:lines, expand('%'))
quit!
