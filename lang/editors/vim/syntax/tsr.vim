" Highlighting for tsr. It follows the TextMate grammar.
if exists('b:current_syntax') | finish | endif
let b:current_syntax = 'tsr'

syntax keyword tsrKeyword assert break continue elif else for if pass return while
syntax keyword tsrKeyword and in is not or
syntax keyword tsrConstant True False None inf nan pi
syntax keyword tsrType bool int8 int16 int32 int64 uint8 uint16 uint32 uint64
syntax keyword tsrType float16 bfloat16 float32 float64 complex64 complex128

" These are keywords only where a name could not stand.
syntax match tsrKeyword /\v<%(as|del|from|global|import|lambda|nonlocal|raise|with)\ze\s+%(%(if|in|is|and|or|else|for)>)@!\k/
syntax match tsrKeyword /\v<%(fn|def)\ze\s+%(%(if|in|is|and|or|not|else|for)>)@!\K/ nextgroup=tsrFunction skipwhite
syntax match tsrFunction /\k\+/ contained

" Any word after a dot is a name.
syntax match tsrMember /\.\K\k*/
syntax match tsrNumber /\v%(<\d[0-9_]*\.?[0-9_]*|\k@1<!\.\d[0-9_]*)%([eE][-+]?\d[0-9_]*)?[jJ]?/
syntax match tsrNumber /\v<0[xXoObB][0-9a-fA-F_]+/
syntax match tsrComment /#.*/ contains=@Spell

" A string in three quotes may span lines. Of two rules that match, Vim takes the later.
for [s:prefix, s:inside] in [['%(<[uU])?', 'tsrEscape'], ['<[rR]', 'tsrRawQuote'],
        \ ['<[fF]', 'tsrEscape,tsrField,tsrBraces'], ['<\c%(rf|fr)', 'tsrRawQuote,tsrField,tsrBraces']]
    execute 'syntax region tsrString matchgroup=tsrQuote start=/\v' . s:prefix . '\z(["''])/'
        \ 'skip=/\\$/ end=/\z1\|$/ contains=' . s:inside
    execute 'syntax region tsrString matchgroup=tsrQuote start=/\v' . s:prefix . '\z("""|''{3})/'
        \ 'end=/\z1/ contains=' . s:inside
endfor
unlet s:prefix s:inside
syntax match tsrEscape /\v\\%(x\x{2}|u\x{4}|U\x{8}|[^{}])/ contained
syntax match tsrRawQuote /\\[^{}]/ contained transparent contains=NONE

syntax cluster tsrCode contains=tsrKeyword,tsrConstant,tsrType,tsrMember,tsrNumber,tsrString,tsrBrackets
syntax region tsrField matchgroup=tsrEscape start=/{/ end=/}/ contained contains=@tsrCode,tsrSpec
syntax region tsrBrackets start=/[([{]/ end=/[)\]}]/ contained contains=@tsrCode
syntax region tsrSpec start=/![rsa]\ze[:}]\|:/ end=/\ze}/ contained contains=tsrField
syntax match tsrBraces /{{\|}}/ contained

syntax sync fromstart

highlight default link tsrKeyword Statement
highlight default link tsrConstant Constant
highlight default link tsrType Type
highlight default link tsrFunction Function
highlight default link tsrNumber Number
highlight default link tsrComment Comment
highlight default link tsrString String
highlight default link tsrQuote String
highlight default link tsrSpec String
highlight default link tsrEscape Special
highlight default link tsrBraces Special
