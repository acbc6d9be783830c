package web

import "cultureboard/components"

func methodPage(r *request) (reply, error) {
	scene, err := r.scene()
	if err != nil {
		return reply{}, err
	}
	return r.page(components.MethodPage(scene))
}
