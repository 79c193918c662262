# A ship leaves an unchanged manifest alone, so it is touched to tell Make that the work is done.
out/manifest.json: forge.d
	forge ship --depfile forge.d
	touch $@

# While it is missing, the inputs are not known, and so the rule above runs.
forge.d: ;
-include $(wildcard forge.d)
