package batch

import (
	"errors"
	"fmt"
	"sync"

	"cultureboard/internal/llm/openai"
)

// A run stops after this many failed calls in a row, since the cause is then unlikely to be the samples.
const (
	patienceAtFirst = 5
	patience        = 20
)

// These two are a sample's own doing, and say nothing of the endpoint.
type (
	refusal    struct{ error }
	unreadable struct{ error }
)

// health decides which of a model's failures stop the run.
type health struct {
	// firstCall lets one call through at a time until the model has answered, so that a wrong key costs one request.
	firstCall sync.Mutex

	mutex    sync.Mutex
	answered bool
	failures int
	stopped  error
}

func (h *health) state() (answered bool, stopped error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.answered, h.stopped
}

// watch makes a call, unless the model is known to be of no use.
func (h *health) watch(call func() error) error {
	h.firstCall.Lock()
	answered, stopped := h.state()
	if answered {
		h.firstCall.Unlock()
	} else {
		defer h.firstCall.Unlock()
	}
	if stopped != nil {
		return stopped
	}
	return h.record(call())
}

// record gives a call's error as that of its job alone, or as the run's.
func (h *health) record(err error) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	_, refused := errors.AsType[refusal](err)
	_, unread := errors.AsType[unreadable](err)
	fault := openai.FaultOf(err)
	switch {
	case err == nil:
		h.answered, h.failures = true, 0
		return nil
	case refused, unread, fault == openai.Filtered:
		return Fail(err)
	case fault == openai.Lasting && !failsAlone(err), fault == openai.Rejected && !h.answered:
		h.stopped = err
		return err
	}
	if h.failures++; h.failures < patienceAtFirst || h.answered && h.failures < patience {
		return Fail(err)
	}
	h.stopped = fmt.Errorf("%d calls in a row have failed, the last because %s", h.failures, err.Error())
	return h.stopped
}
