study_programs = {}
