package method

// Listed is a Worded method that sets what a sample says against a list of references, which are the Except of its
// Chances. Only its boards have clichés.
type Listed interface {
	Worded
	Sides() Sides
}

// Sides tells a sample's own wordings from the references among its findings, by their kinds.
type Sides struct {
	// Said is the kinds whose text is the sample's, whether or not it matches a reference.
	Said []string
	// Shown is the kind of a reference that the sample matches, and Lacked that of one which it does not.
	Shown, Lacked string
	// Added is the one among Said that matches no reference.
	Added string
}
