-- Practices, their staff, and what patients have let them see. Rows name staff and practices in words as well as by id,
-- since a record outlasts both.

create table auth.practices (
    id uuid primary key default gen_random_uuid(),
    name text not null check (length(name) between 1 and 100),
    -- The sample clinician whose throwaway practice this is.
    sample_of uuid references auth.users on delete cascade,
    created_at timestamptz not null default now()
);
create unique index practice_names on auth.practices (lower(name)) where sample_of is null;
create index on auth.practices (sample_of) where sample_of is not null;

alter table auth.users
    add column practice_id uuid references auth.practices on delete set null,
    -- What patients see a member of staff called.
    add column staff_name text check (length(staff_name) between 1 and 100),
    -- The practice that started this record, until its patient claims it.
    add column chart_of uuid references auth.practices on delete cascade;
create index on auth.users (practice_id) where practice_id is not null;
create index on auth.users (chart_of) where chart_of is not null;

create table auth.practice_invitations (
    id uuid primary key default gen_random_uuid(),
    token_hash text not null unique,
    practice_id uuid not null references auth.practices on delete cascade,
    known_as text not null check (length(known_as) between 1 and 100),
    -- The chart that it hands over, if it does.
    chart_id uuid unique references auth.users on delete cascade,
    invited_by text not null,
    expires_at timestamptz not null
);
create index on auth.practice_invitations (practice_id);

-- Not sharded. A revoked row stays, as the record that there was consent.
create table public.patient_consents (
    patient_id uuid not null references auth.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    practice_id uuid not null references auth.practices on delete cascade,
    practice_name text not null,
    -- The practice's own name and number for the patient.
    known_as text not null check (length(known_as) between 1 and 100),
    record_number text check (length(record_number) between 1 and 40),
    -- For a chart: who recorded that the patient agreed. Null where the patient agreed here.
    recorded_by text,
    given_on date not null default current_date,
    shares_photos boolean not null default false,
    shares_notes boolean not null default false,
    revoked_at timestamptz,
    created_at timestamptz not null default now(),
    primary key (patient_id, id)
);
create unique index live_consents on public.patient_consents (practice_id, patient_id) where revoked_at is null;
create index revoked_consents on public.patient_consents (practice_id) where revoked_at is not null;

create table public.patient_access_log (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    accessed_at timestamptz not null default clock_timestamp(),
    staff_id uuid not null,
    staff_name text not null,
    staff_role text not null,
    practice_id uuid not null,
    practice_name text not null,
    -- A 'request' is for a change, which if it is made is also a 'write', or for something that is not shared.
    action text not null check (action in ('read', 'request', 'write')),
    route text not null check (route in ('web', 'api')),
    subject text not null,
    primary key (patient_id, accessed_at, id)
);

-- A practice's reading as it was before a change. If no reading has `reading_id` now, it was withdrawn.
create table public.patient_reading_corrections (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null,
    reading_id uuid not null,
    marker_name text not null,
    marker_value numeric not null,
    marker_unit text,
    comparator text,
    lab_range_low numeric,
    lab_range_high numeric,
    is_fasting boolean,
    local_day date not null,
    notes text,
    entered_by text,
    -- Null where the operator made the change.
    changed_by text,
    changed_at timestamptz not null default clock_timestamp(),
    primary key (patient_id, id)
);

create table public.patient_clinician_notes (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    body text not null check (length(body) between 1 and 5000),
    author_id uuid not null,
    practice_id uuid not null,
    practice_name text not null,
    entered_by text not null,
    created_at timestamptz not null default now(),
    primary key (patient_id, id)
);

create table public.patient_clinician_goals (
    patient_id uuid not null references public.users on delete cascade,
    -- A marker's key or a tracker's. The bounds are in its first unit.
    subject_key text not null,
    at_least numeric check (at_least > 0 and at_least < 1e9 and scale(at_least) <= 30),
    at_most numeric check (at_most >= 0 and at_most < 1e9 and scale(at_most) <= 30),
    per text check (per in ('day', 'week')),
    note text check (length(note) <= 500),
    practice_id uuid not null,
    practice_name text not null,
    entered_by text not null,
    created_at timestamptz not null default now(),
    primary key (patient_id, practice_id, subject_key),
    constraint a_goal_needs_a_bound check (coalesce(at_least, at_most) is not null),
    constraint goal_bounds_are_in_order check (at_least <= at_most)
);

create table public.patient_acknowledgements (
    patient_id uuid not null references public.users on delete cascade,
    alert_key text not null check (length(alert_key) <= 300),
    practice_id uuid not null,
    practice_name text not null,
    entered_by text not null,
    created_at timestamptz not null default now(),
    primary key (patient_id, practice_id, alert_key)
);

-- A row for each live consent, with all that a practice's list shows, so that the list reads one narrow table.
create table derived.panel (
    patient_id uuid not null references public.users on delete cascade,
    practice_id uuid not null,
    known_as text not null,
    record_number text,
    is_claimed boolean not null,
    birth_date date,
    gender text,
    -- Out of 100.
    score real,
    change real,
    coverage real,
    last_active_on date,
    -- A bit for each `Attention.Kind` that is not acknowledged. The most urgent is the highest, so this sorts too.
    open_kinds integer not null default 0,
    alerts jsonb not null default '[]',
    sort_name text collate "C" not null generated always as (lower(known_as)) stored,
    search_text text not null generated always as (lower(known_as || ' ' || coalesce(record_number, ''))) stored,
    primary key (patient_id, practice_id)
);
create index on derived.panel (practice_id, open_kinds desc, sort_name, patient_id) include (is_claimed);

-- Twins of relations that hold something which a practice may not see.
create schema masked;
