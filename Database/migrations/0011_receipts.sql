-- The keys of the actions that a client may send again, because it never heard that they were applied.
create schema requests;
create table requests.receipts (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null,
    applied_at timestamptz not null default now(),
    primary key (patient_id, id)
);
create index on requests.receipts (patient_id, applied_at);
