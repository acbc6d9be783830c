package web

import (
	"cultureboard/components"
	"cultureboard/internal/view"
)

func methodPage(r *request, v *view.View) (reply, error) {
	return r.page(components.MethodPage(v))
}
