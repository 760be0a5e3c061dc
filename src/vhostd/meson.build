vhostd_programs = {}
