.kernel k
.symbol_name k, "</script><!--<img src=x onerror=document.body.remove()>&amp;\"\033[2J\n\377\303"
    EXIT
.end_kernel
