package batch

import (
	"errors"
	"fmt"
	"sync"

	"cultureboard/internal/llm/openai"
)

// A run stops after this many failed calls in a row, since the cause is then unlikely to be the samples.
const (
	maxFailuresAtFirst = 5
	maxFailures        = 20
)

// sampleError is caused by a sample, such as one that is refused or unreadable, and says nothing of the endpoint.
type sampleError struct{ error }

// health decides which of a model's failures stop the run.
type health struct {
	// firstCall lets one call through at a time until the model has answered, so that a wrong key costs one request.
	firstCall sync.Mutex

	mutex    sync.Mutex
	answered bool
	failures int
	stopped  error
}

// watch makes a call, unless the model is known to be of no use.
func (h *health) watch(call func() error) error {
	h.firstCall.Lock()
	h.mutex.Lock()
	answered, stopped := h.answered, h.stopped
	h.mutex.Unlock()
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

// record counts a call's outcome, and marks its error with Fail if the run can go on.
func (h *health) record(err error) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	_, bySample := errors.AsType[sampleError](err)
	fault := openai.FaultOf(err)
	switch {
	case err == nil:
		h.answered, h.failures = true, 0
		return nil
	case bySample:
		return Fail(err)
	case fault == openai.Permanent && !isJobError(err), fault == openai.Rejected && !h.answered:
		h.stopped = err
		return err
	}
	h.failures++
	if h.failures < maxFailuresAtFirst || h.answered && h.failures < maxFailures {
		return Fail(err)
	}
	h.stopped = fmt.Errorf("%d calls in a row have failed, the last because %s", h.failures, err.Error())
	return h.stopped
}
