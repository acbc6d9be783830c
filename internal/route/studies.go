package route

// NewStudy is the form that takes a study's files.
const NewStudy = "/studies/new"

// StudyPath is a study's private page. Its entries' pages stand below it, as public ones do below the site's root.
func StudyPath(id string) string { return "/studies/" + id }

// The routes below StudyPath. A board's pages stand below StudyBoard.
const (
	StudyBoard = "/board"
	StudyPlan  = "/plan"
	StudyTable = "/table"
)

// StudyExamples is the folder of the worked tables.
const StudyExamples = "/examples/studies/"
