package cliches

// ForgetLists makes each list one that was not asked for before.
func (x *Index) ForgetLists() { x.narrower = newListCache() }
