"""Estimates of feelings, the policy that allows them, and what people say of them."""
