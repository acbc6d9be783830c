package descriptors

import "cultureboard/internal/method"

func (m *descriptors) Sides() method.Sides {
	return method.Sides{Said: []string{matched, hallucinated}, Shown: shown, Lacked: missing, Added: hallucinated}
}
