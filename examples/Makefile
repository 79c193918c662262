# A ship leaves an unchanged manifest alone, so it is touched to tell Make that the work is done.
out/manifest.json:
	forge ship --depfile forge.d
	touch $@

-include forge.d
