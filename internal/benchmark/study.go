package benchmark

// HolderOf is the id under which a study's version and entries are stored until it is approved. No benchmark file can
// have it, so a study takes no id from anybody, and tells nobody of its own.
func HolderOf(studyID string) string { return "study:" + studyID }

// IsStudy reports whether a submission brings a benchmark of its own, with its entries. Its BenchmarkID is then its
// holder's.
func (s Submission) IsStudy() bool { return s.BenchmarkID == HolderOf(s.ID) }

// Name is a study's title, or else the model with its variant.
func (s Submission) Name() string {
	if s.IsStudy() {
		return s.Title
	}
	return s.Details.Name()
}

// StudyPart is what one of a study's files holds. It is also the name of its field in the form and the API.
type StudyPart string

// Every study has a table, and may have the others.
const (
	TablePart      StudyPart = "table"
	ReferencesPart StudyPart = "references"
	BenchmarkPart  StudyPart = "benchmark"
)

// StudyParts lists the parts in the order in which they are shown.
func StudyParts() []StudyPart { return []StudyPart{TablePart, ReferencesPart, BenchmarkPart} }

// StudyFile is one of a study's files as it was sent.
type StudyFile struct {
	Part     StudyPart
	Name     string
	Encoding string
	Hash     string
	Size     int64
}
