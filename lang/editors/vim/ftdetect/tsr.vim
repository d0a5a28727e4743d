autocmd BufNewFile,BufRead *.tsr set filetype=tsr
autocmd BufRead * if getline(1) =~# '^#!.*\<tsr\>' | set filetype=tsr | endif
