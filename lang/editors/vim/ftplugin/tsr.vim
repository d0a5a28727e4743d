if exists('b:did_ftplugin') | finish | endif
let b:did_ftplugin = 1

setlocal comments=b:# commentstring=#\ %s suffixesadd=.tsr
let b:undo_ftplugin = 'setlocal comments< commentstring< suffixesadd<'
