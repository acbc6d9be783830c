package batch

import (
	"sync"

	"cultureboard/internal/text"
)

// maxLimitFactor is how far the limit of tokens may be raised above the user's.
const maxLimitFactor = 4

// tokenLimit is the highest limit that a model has needed in this run. A reasoning model needs it for most calls, and
// every reply that is cut off is paid for.
type tokenLimit struct {
	mutex  sync.Mutex
	needed int
}

// firstLimit is the limit with which a call starts.
func (m *Model) firstLimit() int {
	m.limit.mutex.Lock()
	defer m.limit.mutex.Unlock()
	return max(m.limit.needed, m.session.config.MaxTokens)
}

// rememberLimit is for a limit that gave a usable reply, so that a reply which never ends raises nothing.
func (m *Model) rememberLimit(limit int) {
	m.limit.mutex.Lock()
	defer m.limit.mutex.Unlock()
	if limit > max(m.limit.needed, m.session.config.MaxTokens) {
		m.limit.needed = limit
		m.session.Note("%s needed a limit of %s, which the rest of this run starts from; --max-tokens %d does so at once.",
			m.Model, text.Count(limit, "token"), limit)
	}
}
