#!/bin/sh
# Prints C that holds the files named.
set -eu

echo '#include "serve/page.h"'
echo 'const page_file page_files[] = {'
for file; do
    printf '{"%s", ""\n' "${file##*/}"
    od -An -v -to1 "$file" | sed 's/ *$//; s/  */\\/g; s/.*/"&"/'
    printf ', %d},\n' "$(wc -c <"$file")"
done
echo '{0}};'
