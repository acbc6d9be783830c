package submission

import (
	"cmp"
	"context"
	"crypto/rand"

	"cultureboard/internal/auth"
	"cultureboard/internal/benchmark"
)

// Receipt is an accepted submission, and the token that opens it.
type Receipt struct {
	benchmark.Submission
	Token string
}

// requestHashes is how a stored submission knows its key and its request again.
type requestHashes struct{ key, request string }

// once has add store a new submission, unless the same key with the same request has made one. Either way it gives that
// one's token: the token is worked out from both, and neither is stored. With no key, a request is never taken for
// another.
func (s *Service) once(ctx context.Context, key, address string, request []string,
	add func(benchmark.Submission, requestHashes) error) (Receipt, error) {
	key = cmp.Or(key, rand.Text())
	identity := auth.Hash(append([]string{key}, request...)...)
	hashes := requestHashes{key: auth.Hash("key", key), request: auth.Hash("request", identity)}
	tokenOf := func(id string) string { return auth.Hash("token", identity, id)[:40] }
	storedReceipt := func() (Receipt, bool, error) {
		sub, found, err := s.Store.SubmissionOfRequest(ctx, hashes.request)
		return Receipt{sub, tokenOf(sub.ID)}, found, err
	}
	if receipt, found, err := storedReceipt(); found || err != nil {
		return receipt, err
	}

	id := benchmark.NewID()
	refusal := add(benchmark.Submission{ID: id, TokenHash: auth.Hash(tokenOf(id)), AddressHash: s.Store.Pseudonym(address)}, hashes)
	if refusal != nil && benchmark.CodeOf(refusal) == "" {
		return Receipt{}, refusal
	}
	// The same request may have got in meanwhile, and taken the room that this one was refused for.
	receipt, found, err := storedReceipt()
	if found {
		return receipt, err
	}
	return Receipt{}, cmp.Or(refusal, err)
}
