-- Set on the entries of a deleted tracker, which cannot come back without it.
alter table public.patient_deleted_entries add column parent_id uuid;
