package cache

import "sync"

// Clients keeps any one client from taking all the places in a Line.
type Clients struct {
	maxEach int
	tooMany error

	mu     sync.Mutex
	places map[string]int
}

// NewClients takes the error with which it is to turn away a client that has maxEach places.
func NewClients(maxEach int, tooMany error) *Clients {
	return &Clients{maxEach: maxEach, tooMany: tooMany, places: map[string]int{}}
}

// Admit counts one more place for a client, until leave is called.
func (c *Clients) Admit(client string) (leave func(), err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.places[client] == c.maxEach {
		return nil, c.tooMany
	}
	c.places[client]++
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.places[client]--
		if c.places[client] == 0 {
			delete(c.places, client)
		}
	}, nil
}
