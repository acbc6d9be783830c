package web

import (
	"cultureboard/components"
	"cultureboard/internal/route/openapi"
)

func fixedJSON(content []byte) replyFunc {
	return func(*request) (reply, error) { return reply{contentType: "application/json", body: content}, nil }
}

func apiPage(r *request) (reply, error) {
	document, err := openapi.Read()
	if err != nil {
		return reply{}, err
	}
	return r.page(components.APIPage(document, r.origin))
}
