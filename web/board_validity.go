package web

import (
	"context"
	"errors"
	"time"

	"cultureboard/components"
	"cultureboard/internal/board/validity"
)

// validity is nil while the report is still being worked out. A small board's is quick enough to wait for.
func (r *request) validity() (*components.Scene, *validity.Analysis, error) {
	scene, err := r.scene()
	if err != nil {
		return nil, nil, err
	}
	patience, cancel := context.WithTimeout(r.ctx, 3*time.Second)
	defer cancel()
	defer r.releaseSlot()()
	analysis, err := r.snapshot.Validity(patience, scene.Board)
	if errors.Is(err, context.DeadlineExceeded) {
		return scene, nil, nil
	}
	return scene, analysis, err
}

func validityPage(r *request) (reply, error) {
	scene, analysis, err := r.validity()
	if err != nil {
		return reply{}, err
	}
	page, err := r.page(components.ValidityPage(scene, analysis))
	page.pending = analysis == nil
	return page, err
}
