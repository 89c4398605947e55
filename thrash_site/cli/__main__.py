from thrash_site.cli import main

main(prog_name="thrash")
