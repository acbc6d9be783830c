package findings

// idSet has a bit per finding. That stays in the processor's cache, where a map or a wider slice would not.
type idSet []uint64

func newIDSet(findings int) idSet { return make(idSet, findings/64+1) }

func (s idSet) add(id uint32)      { s[id/64] |= 1 << (id % 64) }
func (s idSet) has(id uint32) bool { return s[id/64]&(1<<(id%64)) != 0 }

// within takes from the set what another lacks, unless that is nil.
func (s idSet) within(other idSet) idSet {
	for i := range other {
		s[i] &= other[i]
	}
	return s
}
